// What the widgets share: panels, dragging, buttons and printing.
// Positions are fractions of a panel, with y upwards.

window.slrWidget ??= (() => {
  const [WIDTH, HEIGHT] = [1152, 490];
  const colors = { ink: "#1c2733", muted: "#5b6875", blue: "#0072b2", red: "#d55e00" };
  const STYLE = `
    .slr-widget { background: white; color: ${colors.ink}; max-width: min(100%, 60em); }
    .slr-widget svg { display: block; width: 100%; font-size: 21px; user-select: none; }
    .slr-widget svg svg { font-size: inherit; }
    .slr-widget .slr-grip { cursor: grab; touch-action: none; }
    .slr-widget :focus-visible { outline: 3px solid ${colors.red}; outline-offset: 2px; }
    .slr-bar { display: flex; flex-wrap: wrap; gap: .3em .5em; align-items: center;
      font-size: max(.78em, 14px); }
    .slr-bar output { flex: 1 1 16em; font-variant-numeric: tabular-nums; }
    .slr-bar button { font: inherit; padding: .2em .7em; border-radius: .3em; cursor: pointer;
      border: 2px solid ${colors.blue}; background: white; color: ${colors.blue}; }
    .slr-bar button:first-of-type { background: ${colors.blue}; color: white; }
    .slr-bar small { flex-basis: 100%; color: ${colors.muted}; font-size: .85em !important; }
    .print-pdf .slr-bar button { display: none; }
    @media print { .slr-bar button { display: none; } }`;
  document.head.appendChild(document.createElement("style")).textContent = STYLE;

  const clamp = (value) => Math.min(Math.max(value, 0), 1);

  function set(node, attributes) {
    for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
    return node;
  }

  function add(parent, tag, attributes = {}) {
    const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
    return parent.appendChild(set(node, attributes));
  }

  function write(parent, text, x, y, attributes) {
    text.split("\n").forEach((line, i) => {
      add(parent, "text", { x, y: y + 22 * i, fill: colors.ink, ...attributes }).textContent = line;
    });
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

  function panel(svg, axes, from, to) {
    const lines = (text) => text.split("\n").length;
    const longest = Math.max(...axes.y.ticks.map(([, label]) => label.length));
    const tickLines = Math.max(...axes.x.ticks.map(([, label]) => lines(label)), 1);
    const left = from + 22 * lines(axes.y.title) + 11 * longest + 22;
    const [top, width] = [14, to - left - 24];
    const height = HEIGHT - top - 22 * (tickLines + lines(axes.x.title)) - 18;
    const [px, py] = [(x) => x * width, (y) => (1 - y) * height];

    const frame = add(svg, "g", { transform: `translate(${left} ${top})`, "aria-hidden": true });
    for (const [at, label] of axes.x.ticks) {
      add(frame, "path", { d: `M${px(at)} 0V${height}`, stroke: "#e3e8ed" });
      write(frame, label, px(at), height + 24, { "text-anchor": "middle" });
    }
    for (const [at, label] of axes.y.ticks) {
      add(frame, "path", { d: `M0 ${py(at)}H${width}`, stroke: "#e3e8ed" });
      write(frame, label, -8, py(at) + 7, { "text-anchor": "end" });
    }
    write(frame, axes.x.title, width / 2, height + 30 + 22 * tickLines, { "text-anchor": "middle" });
    const turned = { "text-anchor": "middle", transform: "rotate(-90)" };
    write(frame, axes.y.title, -height / 2, from - left + 18, turned);

    const path = (points) => points.map(([x, y], i) => `${i ? "L" : "M"}${px(x)} ${py(y)}`).join("");
    return {
      marks: add(svg, "svg", { x: left, y: top, width, height }), // An inner svg clips.
      grips: add(svg, "g", { transform: `translate(${left} ${top})` }),
      px,
      py,
      path,
      height,
      at: (point) => ({ cx: px(point.x), cy: py(point.y) }),
      line: (line) => ({ d: path([[0, line.start], [1, line.start + line.slope]]) }),
      // From the box on screen, which already includes the scale of the slide.
      pointer(event) {
        const box = svg.getBoundingClientRect();
        const scale = WIDTH / box.width;
        return {
          x: ((event.clientX - box.left) * scale - left) / width,
          y: 1 - ((event.clientY - box.top) * scale - top) / height,
        };
      },
    };
  }

  // Calls move(dx, dy) for each movement of a pointer or press of an arrow key.
  function draggable(node, on, move, grab = () => {}) {
    node.classList.add("slr-grip");
    node.addEventListener("pointerdown", (event) => {
      grab();
      let last = on.pointer(event);
      node.setPointerCapture(event.pointerId);
      node.onpointermove = (next) => {
        const { x, y } = on.pointer(next);
        const now = { x: clamp(x), y: clamp(y) };
        move(now.x - last.x, now.y - last.y);
        last = now;
      };
    });
    node.addEventListener("lostpointercapture", () => (node.onpointermove = null));
    // Browsers ignore touch-action on shapes inside an svg, and would scroll.
    node.addEventListener("touchstart", (event) => event.preventDefault(), { passive: false });
    node.addEventListener("keydown", (event) => {
      const way = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] }[event.key];
      if (!way) return;
      event.preventDefault();
      move(...way.map((sign) => sign * (event.shiftKey ? 0.002 : 0.02)));
    });
  }

  function grip(on, label) {
    const looks = { r: 13, fill: "white", stroke: colors.blue, "stroke-width": 5 };
    const role = { role: "application", "aria-label": `${label}. Move it with the arrow keys.` };
    return add(on.grips, "circle", { ...looks, ...role, tabindex: 0 });
  }

  function mount(root, build) {
    const spec = JSON.parse(root.querySelector("script").textContent);
    const svg = add(root, "svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}` });
    const html = (parent, tag, properties) =>
      Object.assign(parent.appendChild(document.createElement(tag)), properties);
    const bar = html(root, "div", { className: "slr-bar" });
    const readout = html(bar, "output");
    let frame;
    const stop = () => cancelAnimationFrame(frame);
    // Calls step(t) as t runs from 0 to 1.
    function animate(milliseconds, step) {
      if (matchMedia("(prefers-reduced-motion: reduce)").matches) return step(1);
      const start = performance.now();
      (function tick() {
        const t = Math.min((performance.now() - start) / milliseconds, 1);
        step(t);
        if (t < 1) frame = requestAnimationFrame(tick);
      })();
    }
    const say = (...parts) => (readout.textContent = parts.join("\u2003"));
    const { buttons, onPaper } = build(spec, { svg, say, animate });
    for (const [textContent, action] of Object.entries(buttons))
      html(bar, "button", { type: "button", textContent, onclick: () => (stop(), action()) });
    if (spec.note) html(bar, "small", { textContent: spec.note });

    // The deck and JupyterLab use these keys and swipes too.
    root.addEventListener("keydown", (event) => {
      if (event.key === "Escape") event.target.blur();
      if (/^(Arrow.*| |Enter|Escape)$/.test(event.key)) event.stopPropagation();
    });
    root.dataset.preventSwipe = "";
    svg.addEventListener("pointerdown", stop);
    addEventListener("beforeprint", onPaper);
    if (/print-pdf|view=print/.test(location.search)) onPaper();
  }

  function define(kind, build) {
    for (const root of document.querySelectorAll(`.slr-widget.slr-${kind}`))
      if (!root.querySelector("svg")) mount(root, build);
  }

  return { WIDTH, colors, add, set, clamp, format, panel, draggable, grip, define };
})();
