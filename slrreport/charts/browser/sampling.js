// The state is the count of samples on show, and the count that has been asked for.

slrDefineWidget("sampling", (spec, { panels, say, change, animate }) => {
  const { colors, add } = slrDrawing;
  const [data, tally] = panels(spec.axes, spec.histogram.axes);
  const all = spec.samples.length;
  const { bins, top } = spec.histogram;
  const [lines, dots, bars] = [data, data, tally].map((on) => add(on.marks, "g"));
  const dashed = { fill: "none", stroke: colors.ink, "stroke-width": 2, "stroke-dasharray": "8 6" };
  for (const edge of spec.band) add(data.marks, "path", { d: data.path(edge), ...dashed });
  add(tally.marks, "path", { d: tally.path([[0.5, 0], [0.5, 1]]), ...dashed });
  add(tally.marks, "text", { x: tally.px(0.5) + 8, y: 20, fill: colors.ink }).textContent = "true slope";

  function show({ count }) {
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
    const result = `${covering} of ${count} samples: the ${spec.level} interval covers the true slope`;
    if (count === all) say(`${result}. That is all of them.`);
    else say(count ? result : "The data, and their confidence band");
  }

  // A press while samples are still arriving adds to those that were asked for.
  const drawing = (more) => ({
    isOff: ({ asked }) => asked === all,
    press({ count, asked: before }) {
      const asked = Math.min(before + more, all);
      if (asked === count + 1) return change({ count: asked, asked });
      animate(30 * Math.min(asked - count, 50), (t) => ({ count: count + Math.ceil((asked - count) * t), asked }));
    },
  });

  const first = { count: 0, asked: 0 };
  return {
    first,
    onPaper: { count: all, asked: all },
    show,
    buttons: { "Draw one": drawing(1), "Draw 50": drawing(50), Reset: { press: () => change(first) } },
  };
});
