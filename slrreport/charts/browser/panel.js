// The drawing that widgets share: colours, numbers and panels with axes.
// Positions are fractions of a panel, with y upwards.

window.slrDrawing = (() => {
  const [TEXT, LINE, LETTER] = [21, 22, 10.5]; // Font size, line height and letter width, in svg units.
  const colors = {
    ink: "var(--slr-ink, #1c2733)",
    muted: "var(--slr-muted, #5b6875)",
    blue: "var(--slr-accent, #0072b2)",
    red: "var(--slr-contrast, #d55e00)",
    grid: "var(--slr-grid, #e3e8ed)",
    background: "var(--slr-background, white)",
  };

  const clamp = (value) => Math.min(Math.max(value, 0), 1);

  function set(node, attributes) {
    for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
    return node;
  }

  function add(parent, tag, attributes = {}) {
    const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
    return parent.appendChild(set(node, attributes));
  }

  function write(parent, lines, x, y, attributes) {
    lines.forEach((line, i) => {
      add(parent, "text", { x, y: y + LINE * i, fill: colors.ink, ...attributes }).textContent = line;
    });
  }

  function wrapped(text, room) {
    const lines = [];
    for (const word of text.split(/[ \n]/)) {
      const fits = lines.length && (lines.at(-1).length + 1 + word.length) * LETTER <= room;
      lines.push(fits ? `${lines.pop()} ${word}` : word);
    }
    return lines;
  }

  function format(value, digits = 4) {
    if (!Number.isFinite(value)) return "n/a";
    const size = Math.abs(value);
    const notation = size && (size < 1e-4 || size >= 1e15) ? "scientific" : "standard";
    const whole = notation === "standard" && size >= 1 ? Math.floor(Math.log10(size)) + 1 : 0;
    const count = size ? Math.max(digits, whole) : 1;
    const limits = { minimumSignificantDigits: count, maximumSignificantDigits: count };
    return value.toLocaleString("en", { notation, useGrouping: size >= 1e4, ...limits }).replace("-", "−");
  }

  // `box` is the part of the svg that the panel may fill, with its axes.
  function panel(svg, axes, box) {
    const labels = (axis) => axis.ticks.map(([, label]) => label.split("\n"));
    const longest = (axis) => Math.max(...labels(axis).flat().map((line) => line.length), 1) * LETTER;
    const tickLines = Math.max(...labels(axes.x).map((lines) => lines.length), 1);
    const yTitle = wrapped(axes.y.title, box.height - 60);
    const left = box.x + LINE * yTitle.length + longest(axes.y) + 22;
    const [top, width] = [box.y + 14, box.x + box.width - left - 24];
    const xTitle = wrapped(axes.x.title, width + 40);
    const height = box.height - LINE * (tickLines + xTitle.length) - 32;
    const [px, py] = [(x) => x * width, (y) => (1 - y) * height];

    const moved = { transform: `translate(${left} ${top})` };
    const frame = add(svg, "g", { ...moved, "aria-hidden": true });
    const every = Math.ceil(((longest(axes.x) + LETTER) * (axes.x.ticks.length - 1)) / width) || 1;
    axes.x.ticks.forEach(([at, label], i) => {
      add(frame, "path", { d: `M${px(at)} 0V${height}`, stroke: colors.grid });
      if (i % every === 0) write(frame, label.split("\n"), px(at), height + 24, { "text-anchor": "middle" });
    });
    for (const [at, label] of axes.y.ticks) {
      add(frame, "path", { d: `M0 ${py(at)}H${width}`, stroke: colors.grid });
      write(frame, label.split("\n"), -8, py(at) + 7, { "text-anchor": "end" });
    }
    write(frame, xTitle, width / 2, height + 30 + LINE * tickLines, { "text-anchor": "middle" });
    write(frame, yTitle, -height / 2, box.x - left + 18, { "text-anchor": "middle", transform: "rotate(-90)" });

    const path = (points) => points.map(([x, y], i) => `${i ? "L" : "M"}${px(x)} ${py(y)}`).join("");
    const marks = add(svg, "svg", { x: left, y: top, width, height }); // An inner svg clips.
    const grips = add(svg, "g", moved);
    const halo = { stroke: colors.background, "stroke-width": 6, "paint-order": "stroke" };
    return {
      marks,
      grips,
      px,
      py,
      path,
      height,
      at: (point) => ({ cx: px(point.x), cy: py(point.y) }),
      line: (line) => ({ d: path([[0, line.start], [1, line.start + line.slope]]) }),
      between: (a, b) => Math.hypot(px(a.x) - px(b.x), py(a.y) - py(b.y)),
      // A name that follows a point at a distance, on the side that has more room.
      label(gap) {
        const node = add(grips, "text", { class: "slr-label", fill: colors.ink, "pointer-events": "none", ...halo });
        return (text, point) => {
          node.textContent = text;
          const isLeft = point.x > 0.5;
          const room = (isLeft ? px(point.x) : width - px(point.x)) + 20 - gap;
          const size = Math.min(TEXT, (TEXT * room) / (text.length * LETTER));
          const place = { x: px(point.x) + (isLeft ? -gap : gap), y: py(point.y) + 7 };
          set(node, { ...place, "text-anchor": isLeft ? "end" : "start", "font-size": size });
        };
      },
      // From the box on screen, which already includes the scale of the slide.
      pointer(event) {
        const screen = svg.getBoundingClientRect();
        const scale = svg.viewBox.baseVal.width / screen.width;
        return {
          x: ((event.clientX - screen.left) * scale - left) / width,
          y: 1 - ((event.clientY - screen.top) * scale - top) / height,
        };
      },
    };
  }

  // One panel for each of `axes`: side by side, or one above the other where the svg is narrow.
  function panels(svg, isNarrow, ...axes) {
    const [width, height] = isNarrow ? [520, axes.length > 1 ? 760 : 640] : [1152, 490];
    const share = axes.length > 1 ? 0.61 : 1;
    set(svg, { viewBox: `0 0 ${width} ${height}` }).style.fontSize = `${TEXT}px`;
    return axes.map((each, i) => {
      const [from, part] = i ? [share, 1 - share] : [0, share];
      return panel(svg, each, isNarrow
        ? { x: 0, y: from * height, width, height: part * height }
        : { x: from * width, y: 0, width: part * width, height });
    });
  }

  return { colors, add, set, clamp, format, panels };
})();
