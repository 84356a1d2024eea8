// Shrinks a slide that holds too much until it fits. Figures are sized in em and shrink with it.

(() => {
  function fit(slide) {
    if (!slide?.offsetHeight || slide.id === "title-slide") return;
    const room = Reveal.getConfig().height;
    const tooWide = (node) => node.scrollWidth > node.clientWidth + 1;
    const overflows = () =>
      slide.scrollHeight > room + 1 || tooWide(slide) || [...slide.querySelectorAll("pre, pre code")].some(tooWide);
    for (let percent = 100; percent >= 30; percent -= 3) {
      slide.style.setProperty("--fit", percent / 100);
      if (!overflows()) break;
    }
  }

  const fitShown = () => document.querySelectorAll(".reveal section.slide").forEach(fit);
  for (const event of ["ready", "slidechanged", "pdf-ready"]) Reveal.on(event, fitShown);
  addEventListener("load", () => document.fonts.ready.then(fitShown));

  // Quarto's template forbids zooming, which people on phones and with poor sight need.
  document.querySelector("meta[name=viewport]").content = "width=device-width, initial-scale=1";
})();
