// The state is the line.

slrDefineWidget("line", (spec, { panels, handles, say, change, animate }) => {
  const { colors, add, set, clamp, format } = slrDrawing;
  const [data, bowl] = panels(spec.axes, spec.bowl.axes);
  const heightOf = (line, x) => line.start + line.slope * x;
  const through = (point, slope) => ({ start: point.y - slope * point.x, slope });
  const [yLow, yHigh] = spec.yRange;
  const interceptOf = (line) => yLow + (yHigh - yLow) * heightOf(line, spec.pivot);
  const qOf = (line) => slrArithmetic.q(spec.sums, line) * (yHigh - yLow) ** 2;
  const meanWeight = spec.points.reduce((sum, point) => sum + point.w, 0) / spec.points.length;
  let line;

  function inBowl(line) {
    const values = [interceptOf(line), line.slope * spec.slopeUnit];
    const [x, y] = spec.bowl.ranges.map(([low, high], i) => clamp((values[i] - low) / (high - low)));
    return bowl.at({ x, y });
  }

  const fill = { fill: colors.red, "fill-opacity": Math.min(0.16, 6 / spec.points.length) };
  const squares = spec.points.map(() => add(data.marks, "rect", { ...fill, stroke: colors.red }));
  spec.points.forEach((point, i) => {
    const dot = add(data.marks, "circle", { ...data.at(point), r: 5, fill: colors.ink });
    add(dot, "title").textContent = spec.names[i];
  });
  const drawn = add(data.marks, "path", { stroke: colors.blue, "stroke-width": 5 });
  const name = data.label(12);
  for (const ring of spec.bowl.rings)
    add(bowl.marks, "path", { d: bowl.path(ring), fill: colors.red, "fill-opacity": 0.06, stroke: colors.muted });
  add(bowl.marks, "circle", { ...inBowl(spec.best), r: 4, fill: colors.ink });
  add(bowl.marks, "text", { x: bowl.px(1) - 6, y: 22, "text-anchor": "end", fill: colors.ink })
    .textContent = "contours of Q";
  const marker = add(bowl.grips, "circle", { r: 10, fill: colors.blue, stroke: colors.background, "stroke-width": 2 });

  // Each ring turns the line about the other one, or about the origin if it must pass there.
  const places = spec.origin ? [spec.origin.x < 0.5 ? 0.85 : 0.15] : [0.15, 0.85];
  const rings = places.map((x) =>
    handles.ring(data, x < 0.5 ? "Left end of the line" : "Right end of the line", colors.blue, (_, dy) => {
      const fixed = spec.origin ?? { x: 1 - x, y: heightOf(line, 1 - x) };
      change(through(fixed, (clamp(heightOf(line, x) + dy) - fixed.y) / (x - fixed.x)));
    }));
  if (!spec.origin)
    handles.draggable({
      on: data,
      isBehind: true,
      distance: (pointer) => data.between(pointer, { x: clamp(pointer.x), y: heightOf(line, pointer.x) }),
      move: (_, dy) => change({ start: line.start + dy, slope: line.slope }),
    });

  function show(state) {
    line = state;
    set(drawn, data.line(line));
    rings.forEach((ring, i) => ring({ x: places[i], y: clamp(heightOf(line, places[i])) }));
    const offsets = spec.points.map((point) => (heightOf(line, point.x) - point.y) * data.height);
    const sides = spec.points.map((point, i) => Math.abs(offsets[i]) * Math.sqrt(point.w / meanWeight));
    const largest = sides.indexOf(Math.max(...sides));
    spec.points.forEach((point, i) => {
      const [x, y, side] = [data.px(point.x), data.py(point.y), sides[i]];
      set(squares[i], { x: point.x > 0.5 ? x - side : x, y: offsets[i] > 0 ? y - side : y, width: side, height: side });
      set(squares[i], { "stroke-width": i === largest ? 3 : 1, "stroke-opacity": i === largest ? 1 : 0.6 });
    });
    name(sides[largest] > 1e-6 ? spec.names[largest] : "", spec.points[largest]);
    set(marker, inBowl(line));
    const intercept = Math.abs(interceptOf(line)) < 1e-9 * (yHigh - yLow) ? 0 : interceptOf(line);
    say(
      `Q = ${format(qOf(line))}${line.isBest ? ", the least possible" : ""}`,
      `${spec.bowl.axes.x.title} ${format(intercept)}`,
      `${spec.slopeName} ${format(line.slope * spec.slopeUnit)}`,
    );
  }

  const best = { ...spec.best, isBest: true };
  const glide = (from) =>
    animate(1200, (t) => {
      const mix = (key) => from[key] + (best[key] - from[key]) * t * t * (3 - 2 * t);
      return t < 1 ? { start: mix("start"), slope: mix("slope") } : best;
    });

  return {
    first: spec.guess,
    onPaper: best,
    show,
    buttons: { "Least squares": { press: glide }, Reset: { press: () => change(spec.guess) } },
  };
});
