// Dragging in a widget, by mouse, finger and keys. A press goes to the nearest thing in reach,
// so the room that a finger needs never hides a neighbour.

window.slrHandles = (svg, onGrab) => {
  const { colors, add, set, clamp } = slrDrawing;
  const [RING, FINGER_PIXELS, MOUSE_REACH] = [13, 23, 16];
  const targets = [];
  const finger = () => (FINGER_PIXELS * svg.viewBox.baseVal.width) / (svg.getBoundingClientRect().width || Infinity);
  let held;

  function nearest(event) {
    const reach = Math.max(MOUSE_REACH, event.pointerType === "touch" ? finger() : 0);
    const found = targets.map((target) => ({ target, away: target.distance(target.on.pointer(event)) }));
    const order = (a, b) => !!a.target.isBehind - !!b.target.isBehind || a.away - b.away;
    return found.filter(({ away }) => away <= reach).sort(order)[0]?.target;
  }

  svg.addEventListener("pointerdown", (event) => {
    const target = event.isPrimary && event.button === 0 && nearest(event);
    if (!target) return;
    onGrab();
    target.grab?.();
    held = { target, id: event.pointerId, last: target.on.pointer(event) };
    svg.setPointerCapture(event.pointerId);
    svg.dataset.preventSwipe = "";
  });
  svg.addEventListener("pointermove", (event) => {
    svg.style.cursor = held ? "grabbing" : nearest(event) ? "grab" : "";
    if (held?.id !== event.pointerId) return;
    const { x, y } = held.target.on.pointer(event);
    const now = { x: clamp(x), y: clamp(y) };
    held.target.move(now.x - held.last.x, now.y - held.last.y);
    held.last = now;
  });
  svg.addEventListener("lostpointercapture", (event) => {
    if (event.target !== svg || held?.id !== event.pointerId) return;
    held = null;
    delete svg.dataset.preventSwipe;
  });
  // Anywhere else a finger scrolls, swipes or pinches as usual.
  svg.addEventListener("touchstart", (event) => held && event.preventDefault(), { passive: false });

  // Gives the function that draws the ring at a point. Its halo shows a finger's reach.
  function ring(on, label, color, move) {
    const role = { role: "application", "aria-label": `${label}. Move it with the arrow keys.`, tabindex: 0 };
    const node = add(on.grips, "g", { class: "slr-grip", ...role });
    const halo = add(node, "circle", { class: "slr-halo", fill: color, "fill-opacity": 0.2 });
    const rim = add(node, "circle", { r: RING, fill: colors.background, stroke: color, "stroke-width": 5 });
    let place;
    // All of the ring counts as near, but a dot that is hit itself is nearer.
    const distance = (pointer) => {
      const away = on.between(pointer, place);
      return away <= RING + 3 ? Math.min(away, 6) : away;
    };
    targets.unshift({ on, distance, move });
    node.addEventListener("keydown", (event) => {
      const way = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] }[event.key];
      if (!way) return;
      event.preventDefault();
      event.stopPropagation();
      onGrab();
      move(...way.map((sign) => sign * (event.shiftKey ? 0.002 : 0.02)));
    });
    return (point) => {
      place = point;
      for (const circle of [halo, rim]) set(circle, on.at(point));
    };
  }

  return {
    ring,
    // A target has its panel `on`, distance(pointer) and move(dx, dy), and may have grab() and isBehind.
    draggable: (target) => targets.push(target),
    fitFingers: () => svg.querySelectorAll(".slr-halo").forEach((halo) => set(halo, { r: finger() })),
  };
};
