// One whole slide per page. For ?print-pdf reveal makes the pages. For the browser's plain Print
// the same pages are made here, at once, since the browser does not wait, and undone afterwards.

function isPrinting() {
  return document.documentElement.classList.contains("print-pdf");
}

function finishPages() {
  fitShown();
  dispatchEvent(new Event("slr-draw")); // Figures, now that their sizes are final.
}

// Each of these two gives the function that undoes it.
function putOnPage(slide, index) {
  const [place, page, number] = [new Comment(), document.createElement("div"), document.createElement("div")];
  const answers = slide.querySelectorAll(".fragment:not(.visible, .fade-out)");
  const wasInert = slide.inert;
  page.className = "pdf-page";
  Object.assign(number, { className: "slide-number slide-number-pdf", textContent: index + 1 });
  slide.replaceWith(place);
  page.append(slide.slideBackgroundElement.cloneNode(true), slide, Reveal.getConfig().slideNumber ? number : "");
  Reveal.getSlidesElement().append(page);
  slide.inert = false;
  for (const answer of answers) answer.classList.add("visible");
  return () => {
    for (const answer of answers) answer.classList.remove("visible");
    slide.inert = wasInert;
    place.replaceWith(slide);
    page.remove();
  };
}

function sizePages() {
  const { width, height, margin } = Reveal.getConfig();
  const [across, down] = [width, height].map((side) => `${Math.floor(side * (1 + margin))}px`);
  const style = document.head.appendChild(document.createElement("style"));
  style.textContent = `@page { size: ${across} ${down}; margin: 0; }
    body, .pdf-page { width: ${across} !important; height: ${down} !important; }`;
  return () => style.remove();
}

addEventListener("beforeprint", () => {
  if (isPrinting()) return;
  const { classList } = document.documentElement;
  Reveal.toggleOverview(false);
  classList.add("reveal-print", "print-pdf");
  followScreen();
  const undoers = [sizePages(), ...allSlides().map(putOnPage)];
  finishPages();
  addEventListener("afterprint", () => {
    for (const undo of undoers) undo();
    classList.remove("reveal-print", "print-pdf");
    followScreen();
    Reveal.layout();
    fitShown();
  }, { once: true });
});
Reveal.on("pdf-ready", finishPages);
