slrWidget.define("point", (spec, { svg, say }) => {
  const { WIDTH, colors, add, set, clamp, format, panel, draggable, grip } = slrWidget;
  const data = panel(svg, spec.axes, 0, WIDTH);
  let chosen, moved;

  const dashed = { stroke: colors.muted, "stroke-width": 3, "stroke-dasharray": "10 8" };
  add(data.marks, "path", { ...data.line(spec.best), ...dashed });
  const drawn = add(data.marks, "path", { stroke: colors.blue, "stroke-width": 5 });
  const trail = add(data.marks, "path", { stroke: colors.red, "stroke-width": 2 });
  const dots = spec.points.map((point, i) => {
    const wide = { stroke: "transparent", "stroke-width": 18 }; // Room for a finger.
    const dot = add(data.marks, "circle", { ...data.at(point), r: 6, fill: colors.ink, ...wide });
    draggable(dot, data, move, () => choose(i));
    return dot;
  });
  const halo = { stroke: "white", "stroke-width": 6, "paint-order": "stroke" };
  const name = add(data.marks, "text", { fill: colors.ink, "pointer-events": "none", ...halo });
  const handle = set(grip(data, "The chosen point"), { stroke: colors.red });
  draggable(handle, data, move);

  function choose(index) {
    chosen = index;
    dots.forEach((dot, i) => set(dot, { "fill-opacity": i === index ? 0.25 : 1 }));
    name.textContent = spec.names[index];
    show(spec.points[index]);
  }

  function move(dx, dy) {
    show({ x: clamp(moved.x + dx), y: clamp(moved.y + dy) });
  }

  function show(point) {
    moved = point;
    const home = spec.points[chosen];
    const [was, now] = [home, point].map((to) => slrArithmetic.refit(spec.sums, home, to));
    set(drawn, Number.isFinite(now.slope) ? data.line(now) : { d: "" });
    set(trail, { d: data.path([[home.x, home.y], [point.x, point.y]]) });
    set(handle, data.at(point));
    const [right, high] = [point.x > 0.75, point.y > 0.85];
    const place = { x: data.px(point.x) + (right ? -14 : 14), y: data.py(point.y) + (high ? 36 : -22) };
    set(name, { ...place, "text-anchor": right ? "end" : "start" });
    const change = (key, unit = 1) =>
      (point === home ? [was] : [was, now]).map((fit) => format(fit[key] * unit, key === "rSquared" && fit[key] > 0.999 ? 6 : 3)).join(" → ");
    say(
      `${spec.slopeName} ${change("slope", spec.slopeUnit)}`,
      `R² ${change("rSquared")}`,
      `leverage ${change("leverage")}`,
    );
  }

  choose(spec.chosen);
  return {
    buttons: {
      "Next point": () => choose((chosen + 1) % spec.points.length),
      Reset: () => choose(spec.chosen),
    },
    onPaper() {
      choose(spec.chosen);
      show({ x: moved.x, y: spec.example });
    },
  };
});
