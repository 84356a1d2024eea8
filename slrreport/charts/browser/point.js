// The state is the index of the chosen point, and where that point now is.

slrDefineWidget("point", (spec, { panels, handles, say, change }) => {
  const { colors, add, set, clamp, format } = slrDrawing;
  const [data] = panels(spec.axes);
  const atHome = (chosen) => ({ chosen, x: spec.points[chosen].x, y: spec.points[chosen].y });
  let point;

  const move = (dx, dy) => change({ ...point, x: clamp(point.x + dx), y: clamp(point.y + dy) });
  const dashed = { stroke: colors.muted, "stroke-width": 3, "stroke-dasharray": "10 8" };
  add(data.marks, "path", { ...data.line(spec.best), ...dashed });
  const drawn = add(data.marks, "path", { stroke: colors.blue, "stroke-width": 5 });
  const trail = add(data.marks, "path", { stroke: colors.red, "stroke-width": 2 });
  const dots = spec.points.map((home, i) => {
    handles.draggable({ on: data, distance: (pointer) => data.between(pointer, home), grab: () => change(atHome(i)), move });
    return add(data.marks, "circle", { ...data.at(home), r: 6, fill: colors.ink });
  });
  const name = data.label(24);
  const ring = handles.ring(data, "The chosen point", colors.red, move);

  function show(state) {
    point = state;
    const home = spec.points[point.chosen];
    const [was, now] = [home, point].map((to) => slrArithmetic.refit(spec.sums, home, to));
    dots.forEach((dot, i) => set(dot, { "fill-opacity": i === point.chosen ? 0.25 : 1 }));
    set(drawn, Number.isFinite(now.slope) ? data.line(now) : { d: "" });
    set(trail, { d: data.path([[home.x, home.y], [point.x, point.y]]) });
    ring(point);
    name(spec.names[point.chosen], point);
    const fits = point.x === home.x && point.y === home.y ? [was] : [was, now];
    const values = (key, unit = 1) =>
      fits.map((fit) => format(fit[key] * unit, key === "rSquared" && fit[key] > 0.999 ? 6 : 3)).join(" → ");
    say(
      `${spec.slopeName} ${values("slope", spec.slopeUnit)}`,
      `R² ${values("rSquared")}`,
      `leverage ${values("leverage")}`,
    );
  }

  return {
    first: atHome(spec.chosen),
    onPaper: { ...atHome(spec.chosen), y: spec.example },
    show,
    buttons: {
      "Next point": { press: ({ chosen }) => change(atHome((chosen + 1) % spec.points.length)) },
      Reset: { press: () => change(atHome(spec.chosen)) },
    },
  };
});
