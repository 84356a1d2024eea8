// All the statistics that the browser computes. `sums` describes every row of the fit:
// total weight, centre (x, y), centred sum of squares xx, and the best line's slope and q.

window.slrArithmetic = {
  // Q of any line: its least value, plus the costs of being shifted and of being tilted.
  q(sums, line) {
    const shift = line.start + line.slope * sums.x - sums.y;
    return sums.q + sums.weight * shift ** 2 + sums.xx * (line.slope - sums.slope) ** 2;
  },

  // The fit after one point has moved from `from` to `to`.
  refit(sums, from, to) {
    const w = from.w;
    const [x0, y0, x1, y1] = [from.x - sums.x, from.y - sums.y, to.x - sums.x, to.y - sums.y];
    const share = sums.throughOrigin ? 0 : w / sums.weight;
    const [dx, dy] = [share * (x1 - x0), share * (y1 - y0)];
    const xx = sums.xx + w * (x1 * x1 - x0 * x0) - sums.weight * dx * dx;
    const xy = sums.slope * sums.xx + w * (x1 * y1 - x0 * y0) - sums.weight * dx * dy;
    const yy = sums.q + sums.slope ** 2 * sums.xx + w * (y1 * y1 - y0 * y0) - sums.weight * dy * dy;
    const slope = xy / xx;
    return {
      slope,
      start: sums.y + dy - slope * (sums.x + dx),
      rSquared: (slope * xy) / yy,
      leverage: share + (w * (x1 - dx) ** 2) / xx,
    };
  },
};
