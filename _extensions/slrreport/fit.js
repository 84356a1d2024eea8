// Shrinks a slide that holds too much until it fits: first a tall picture, then everything.
// Figures are sized in em and shrink with the text. On an upright phone a slide scrolls instead.

function fit(slide) {
  if (!slide.offsetHeight) return;
  for (const name of ["--fit", "--picture", "--spare"]) slide.style.removeProperty(name);
  if (isUpright()) return;
  const room = Reveal.getComputedSlideSize().height;
  const tooWide = (node) => node.scrollWidth > node.clientWidth + 1;
  const tooTall = () => slide.scrollHeight > room + 1;
  const overflows = () => tooTall() || tooWide(slide) || [...slide.querySelectorAll("pre, pre code")].some(tooWide);
  if (slide.querySelector("img"))
    for (let percent = 90; percent >= 45 && tooTall(); percent -= 3)
      slide.style.setProperty("--picture", `${(room * percent) / 100}px`);
  for (let percent = 97; percent >= 30 && overflows(); percent -= 3) slide.style.setProperty("--fit", percent / 100);
  // Content that leaves room sits a little above the middle, not against the heading.
  const bottom = Math.max(...[...slide.children].map((node) => node.offsetTop + node.offsetHeight || 0));
  slide.style.setProperty("--spare", `${Math.max(0.3 * (room - bottom - 40), 0)}px`);
}

// Unlike Reveal.getSlides(), with those that are left out of the count.
function allSlides() {
  return [...document.querySelectorAll(".reveal section:is(.slide, .slides > *):not(.stack)")];
}

function fitShown() {
  dispatchEvent(new Event("slr-layout")); // Widgets and tables take the shape for this medium.
  document.querySelectorAll(".reveal section.slide").forEach(fit);
}

for (const event of ["ready", "slidechanged", "overviewshown"]) Reveal.on(event, fitShown);
addEventListener("load", () => document.fonts.ready.then(fitShown));
// reveal would load each picture on the way to its slide, too late to measure or to print.
for (const image of document.querySelectorAll(".reveal img[data-src]")) {
  image.src = image.dataset.src;
  delete image.dataset.src;
}
