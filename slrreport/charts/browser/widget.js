// Mounts a widget. All that a viewer has done to one is its `state`, which is plain data, so it can
// be drawn again for another screen, sent to another window, or put back after printing.
//
// build(spec, tools) draws what never changes, and gives { first, onPaper, show(state), buttons }.
// A button has press(state) and may have isOff(state).

window.slrDefineWidget = (kind, build) => {
  const { colors, add, panels } = slrDrawing;
  const NARROW_PIXELS = 600;
  const STYLE = `
    .slr-widget { background: ${colors.background}; color: ${colors.ink}; max-width: min(100%, 60em); }
    .slr-widget svg { display: block; width: 100%; -webkit-user-select: none; user-select: none; }
    .slr-widget svg svg { font-size: inherit; }
    .slr-widget :focus-visible { outline: 3px solid ${colors.red}; outline-offset: 2px; }
    .slr-halo { display: none; }
    .slr-bar { display: flex; flex-wrap: wrap; gap: .3em .5em; align-items: center;
      font-size: max(.78em, 14px); }
    .slr-bar output { flex: 1 1 16em; font-variant-numeric: tabular-nums; }
    .slr-bar button { font: inherit; padding: .2em .7em; border-radius: .3em; cursor: pointer;
      border: 2px solid ${colors.blue}; background: ${colors.background}; color: ${colors.blue}; }
    .slr-bar button:first-of-type { background: ${colors.blue}; color: ${colors.background}; }
    .slr-bar button[aria-disabled=true] { opacity: .4; cursor: not-allowed; }
    .slr-bar small { flex-basis: 100%; color: ${colors.muted}; font-size: .85em !important; }
    .slr-narrow .slr-bar { position: sticky; bottom: -1em; padding-bottom: 1em; background: inherit; font-size: 16px; }
    .slr-narrow .slr-bar output { flex-basis: 100%; }
    .slr-narrow .slr-bar button { flex: 1; white-space: nowrap; }
    @media screen and (any-pointer: coarse) {
      html:not(.print-pdf) .slr-halo { display: inline; }
      .slr-bar button { min-height: calc(44px / var(--slide-scale, 1)); }
    }
    .print-pdf .slr-bar button { display: none; }
    @media print { .slr-bar button { display: none; } }`;

  const html = (parent, tag, properties) =>
    Object.assign(parent.appendChild(document.createElement(tag)), properties);

  function mount(root) {
    const spec = JSON.parse(root.querySelector("script").textContent);
    root.querySelector("img")?.remove(); // The still chart, for where no script runs.
    let svg = add(root, "svg");
    const bar = html(root, "div", { className: "slr-bar" });
    const readout = html(bar, "output");
    const buttons = [];
    let widget, handles, state, frame, isNarrow, isOnPaper = /print-pdf|view=print/.test(location.search);
    const stop = () => cancelAnimationFrame(frame);
    const say = (...parts) => (readout.textContent = parts.join("\u2003"));

    function show() {
      widget.show(isOnPaper ? widget.onPaper : state);
      for (const button of buttons) button.ariaDisabled = !!widget.buttons[button.textContent].isOff?.(state);
    }

    function change(next) {
      state = next;
      show();
      root.dispatchEvent(new CustomEvent("slr-changed", { bubbles: true, detail: state }));
    }

    // Goes through stateAt(t) as t runs from 0 to 1.
    function animate(milliseconds, stateAt) {
      if (matchMedia("(prefers-reduced-motion: reduce)").matches) return change(stateAt(1));
      const start = performance.now();
      (function tick() {
        const t = Math.min((performance.now() - start) / milliseconds, 1);
        change(stateAt(t));
        if (t < 1) frame = requestAnimationFrame(tick);
      })();
    }

    function layOut() {
      // A deck scales its slides, so there the theme says when the room is narrow.
      const wanted = root.closest(".reveal")
        ? !!root.closest(".slr-upright")
        : root.offsetWidth > 0 && root.offsetWidth < NARROW_PIXELS;
      if (wanted !== isNarrow) {
        isNarrow = root.classList.toggle("slr-narrow", wanted);
        svg.replaceWith((svg = svg.cloneNode()));
        handles = slrHandles(svg, stop);
        widget = build(spec, { panels: (...axes) => panels(svg, isNarrow, ...axes), handles, say, change, animate });
        state ??= widget.first;
        show();
      }
      handles.fitFingers();
    }

    layOut();
    for (const textContent of Object.keys(widget.buttons)) {
      const onclick = () => {
        const { press, isOff } = widget.buttons[textContent];
        if (!isOff?.(state)) stop(), press(state);
      };
      buttons.push(html(bar, "button", { type: "button", textContent, onclick }));
    }
    if (spec.note) html(bar, "small", { textContent: spec.note });

    // A click takes no focus, so the keys go on turning slides. Only Tab brings them here.
    root.addEventListener("mousedown", (event) => {
      if (!event.target.closest("svg, button")) return;
      event.preventDefault();
      if (root.contains(document.activeElement)) document.activeElement.blur();
    });
    // The deck and JupyterLab use these keys too.
    root.addEventListener("keydown", (event) => {
      if (event.key === "Escape") event.target.blur();
      if (/^( |Enter|Escape)$/.test(event.key)) event.stopPropagation();
    });
    root.addEventListener("slr-set", ({ detail }) => (stop(), (state = detail), show()));
    const wasOnPaper = isOnPaper;
    addEventListener("beforeprint", () => ((isOnPaper = true), show()));
    addEventListener("afterprint", () => ((isOnPaper = wasOnPaper), show()));
    const layOutSoon = () => requestAnimationFrame(layOut);
    new ResizeObserver(layOutSoon).observe(root);
    addEventListener("resize", layOutSoon);
    addEventListener("slr-layout", layOut);
  }

  if (!document.getElementById("slr-widget-style"))
    html(document.head, "style", { id: "slr-widget-style", textContent: STYLE });
  for (const root of document.querySelectorAll(`.slr-widget.slr-${kind}`))
    if (root.querySelector("script") && !root.querySelector("svg")) mount(root);
};
