// Shrinks a slide that holds too much until it fits. Figures are sized in em and shrink with it.

(() => {
  function fit(slide) {
    if (!slide?.offsetHeight) return;
    const room = Reveal.getConfig().height;
    const tooWide = (node) => node.scrollWidth > node.clientWidth + 1;
    const overflows = () =>
      slide.scrollHeight > room + 1 || tooWide(slide) || [...slide.querySelectorAll("pre, pre code")].some(tooWide);
    slide.style.setProperty("--spare", "0px");
    for (let percent = 100; percent >= 30; percent -= 3) {
      slide.style.setProperty("--fit", percent / 100);
      if (!overflows()) break;
    }
    // Content that leaves room sits a little above the middle, not against the heading.
    const bottom = Math.max(...[...slide.children].map((node) => node.offsetTop + node.offsetHeight || 0));
    slide.style.setProperty("--spare", `${Math.max(0.3 * (room - bottom - 40), 0)}px`);
  }

  const fitShown = () => document.querySelectorAll(".reveal section.slide").forEach(fit);
  for (const event of ["ready", "slidechanged", "pdf-ready"]) Reveal.on(event, fitShown);
  addEventListener("load", () => document.fonts.ready.then(fitShown));

  // On a phone, reveal would switch to a scrolling view that the slides are not laid out for.
  Reveal.configure({ scrollActivationWidth: 0 });
  // Quarto's template forbids zooming, which people on phones and with poor sight need.
  document.querySelector("meta[name=viewport]").content = "width=device-width, initial-scale=1";
})();
