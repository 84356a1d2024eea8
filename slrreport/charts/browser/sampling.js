slrWidget.define("sampling", (spec, { svg, say, animate }) => {
  const { WIDTH, colors, add, panel } = slrWidget;
  const data = panel(svg, spec.axes, 0, 0.6 * WIDTH);
  const tally = panel(svg, spec.histogram.axes, 0.6 * WIDTH, WIDTH);
  const { bins, top } = spec.histogram;
  const [lines, dots, bars] = [data, data, tally].map((on) => add(on.marks, "g"));
  const dashed = { fill: "none", stroke: colors.ink, "stroke-width": 2, "stroke-dasharray": "8 6" };
  for (const edge of spec.band) add(data.marks, "path", { d: data.path(edge), ...dashed });
  add(tally.marks, "path", { d: tally.path([[0.5, 0], [0.5, 1]]), ...dashed });
  add(tally.marks, "text", { x: tally.px(0.5) + 8, y: 20, fill: colors.ink }).textContent = "true slope";
  let count;

  function show(wanted) {
    count = Math.min(wanted, spec.samples.length);
    const drawn = spec.samples.slice(0, count);
    const heights = Array(bins).fill(0);
    for (const group of [lines, dots, bars]) group.replaceChildren();
    drawn.forEach((sample, i) => {
      const color = sample.covers ? colors.blue : colors.red;
      const isLast = i === count - 1;
      const opacity = isLast ? 1 : sample.covers ? 0.14 : 0.6;
      add(lines, "path", { ...data.line(sample), stroke: color, "stroke-width": isLast ? 4 : 2, opacity });
      const place = { x: tally.px(sample.bin / bins), y: tally.py(++heights[sample.bin] / top) };
      add(bars, "rect", { ...place, width: tally.px(0.94 / bins), height: (0.9 * tally.height) / top, fill: color });
    });
    const last = drawn.at(-1);
    const points = last ? last.y.map((y, i) => ({ x: spec.points[i].x, y })) : spec.points;
    for (const point of points) add(dots, "circle", { ...data.at(point), r: 5, fill: colors.ink });
    const covering = drawn.filter((sample) => sample.covers).length;
    say(count
      ? `${covering} of ${count} samples: the ${spec.level} interval covers the true slope`
      : "The data, and their confidence band");
  }

  function drawMany() {
    const from = count;
    animate(1500, (t) => show(from + Math.ceil(50 * t)));
  }

  show(0);
  return {
    buttons: { "Draw one": () => show(count + 1), "Draw 50": drawMany, Reset: () => show(0) },
    onPaper: () => show(spec.samples.length),
  };
});
