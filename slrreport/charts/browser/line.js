slrWidget.define("line", (spec, { svg, say, animate }) => {
  const { WIDTH, colors, add, set, clamp, format, panel, draggable, grip } = slrWidget;
  const data = panel(svg, spec.axes, 0, 0.62 * WIDTH);
  const bowl = panel(svg, spec.bowl.axes, 0.62 * WIDTH, WIDTH);
  const heightOf = (line, x) => line.start + line.slope * x;
  const through = (point, slope) => ({ start: point.y - slope * point.x, slope });
  const [yLow, yHigh] = spec.yRange;
  const interceptOf = (line) => yLow + (yHigh - yLow) * heightOf(line, spec.pivot);
  const qOf = (line) => slrArithmetic.q(spec.sums, line) * (yHigh - yLow) ** 2;
  const meanWeight = spec.points.reduce((sum, point) => sum + point.w, 0) / spec.points.length;
  let line = spec.guess;

  function inBowl(line) {
    const values = [interceptOf(line), line.slope * spec.slopeUnit];
    const [x, y] = spec.bowl.ranges.map(([low, high], i) => clamp((values[i] - low) / (high - low)));
    return bowl.at({ x, y });
  }

  const fill = { fill: colors.red, "fill-opacity": Math.min(0.16, 6 / spec.points.length) };
  const squares = spec.points.map(() =>
    add(data.marks, "rect", { ...fill, stroke: colors.red, "stroke-opacity": 0.6 }));
  for (const point of spec.points) add(data.marks, "circle", { ...data.at(point), r: 5, fill: colors.ink });
  const drawn = add(data.marks, "path", { stroke: colors.blue, "stroke-width": 5 });
  const reach = add(data.marks, "path", { stroke: "transparent", "stroke-width": 36 });
  for (const ring of spec.bowl.rings)
    add(bowl.marks, "path", { d: bowl.path(ring), fill: colors.red, "fill-opacity": 0.06, stroke: colors.muted });
  add(bowl.marks, "circle", { ...inBowl(spec.best), r: 4, fill: colors.ink });
  add(bowl.marks, "text", { x: bowl.px(1) - 6, y: 22, "text-anchor": "end", fill: colors.ink })
    .textContent = "contours of Q";
  const marker = add(bowl.grips, "circle", { r: 10, fill: colors.blue, stroke: "white", "stroke-width": 2 });

  // Each grip turns the line about the other one, or about the origin if it must pass there.
  const places = spec.origin ? [spec.origin.x < 0.5 ? 0.85 : 0.15] : [0.15, 0.85];
  const grips = places.map((x) => {
    const node = grip(data, x < 0.5 ? "Left end of the line" : "Right end of the line");
    draggable(node, data, (_, dy) => {
      const fixed = spec.origin ?? { x: 1 - x, y: heightOf(line, 1 - x) };
      show(through(fixed, (clamp(heightOf(line, x) + dy) - fixed.y) / (x - fixed.x)));
    });
    return node;
  });
  if (!spec.origin) draggable(reach, data, (_, dy) => show({ ...line, start: line.start + dy }));

  function show(next) {
    line = next;
    for (const node of [drawn, reach]) set(node, data.line(line));
    grips.forEach((node, i) => set(node, data.at({ x: places[i], y: clamp(heightOf(line, places[i])) })));
    spec.points.forEach((point, i) => {
      const offset = (heightOf(line, point.x) - point.y) * data.height;
      const side = Math.abs(offset) * Math.sqrt(point.w / meanWeight);
      const [x, y] = [data.px(point.x), data.py(point.y)];
      set(squares[i], { x: point.x > 0.5 ? x - side : x, y: offset > 0 ? y - side : y, width: side, height: side });
    });
    set(marker, inBowl(line));
    const intercept = Math.abs(interceptOf(line)) < 1e-9 * (yHigh - yLow) ? 0 : interceptOf(line);
    say(
      `Q = ${format(qOf(line))}${line === spec.best ? ", the least possible" : ""}`,
      `${spec.bowl.axes.x.title} ${format(intercept)}`,
      `${spec.slopeName} ${format(line.slope * spec.slopeUnit)}`,
    );
  }

  function glide() {
    const from = line;
    animate(1200, (t) => {
      const mix = (key) => from[key] + (spec.best[key] - from[key]) * t * t * (3 - 2 * t);
      show(t < 1 ? { start: mix("start"), slope: mix("slope") } : spec.best);
    });
  }

  show(spec.guess);
  return {
    buttons: { "Least squares": glide, Reset: () => show(spec.guess) },
    onPaper: () => show(spec.best),
  };
});
