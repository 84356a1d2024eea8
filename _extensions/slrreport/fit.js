// Makes each slide use its room. One that holds too much shrinks: first its charts a little, then
// a tall picture, then everything. In one with room left, charts grow, and then the gaps.
// On an upright phone a slide scrolls instead.

const LEAST_STRETCH = 0.8;

function fit(slide) {
  if (!slide.offsetHeight) return;
  for (const name of ["--fit", "--heading", "--picture", "--stretch", "--air", "--spare", "--value"]) slide.style.removeProperty(name);
  if (isUpright()) return;
  const set = (name, value) => slide.style.setProperty(name, value);
  const all = (selector) => [...slide.querySelectorAll(selector)];
  const footer = Math.max(0, ...all(".slr-footer").map((node) => node.offsetHeight + 14));
  const logo = getComputedStyle(slide).getPropertyValue("--slr-logo-room") ? 46 : 0;
  const room = Reveal.getComputedSlideSize().height - Math.max(footer, logo);
  const inFlow = [...slide.children].filter((node) => getComputedStyle(node).position !== "absolute");
  const spare = () => room - Math.max(...inFlow.map((node) => node.offsetTop + node.offsetHeight || 0));
  const tooWide = (node) => node.scrollWidth > node.clientWidth + 1;
  const overflows = () => spare() < 0 || [slide, ...all("pre, pre code, .column:has(table)")].some(tooWide);

  // Sets the largest value that still fits, and at least `low`.
  function largest(name, low, high, fits, unit = "") {
    const tried = (value) => (set(name, value.toFixed(3) + unit), fits());
    if (tried(high)) return;
    for (let step = 0; step < 7; step++) {
      const middle = (low + high) / 2;
      if (tried(middle)) low = middle;
      else high = middle;
    }
    tried(low);
  }

  largest("--heading", 0.75, 1, () => all(":scope > h2").every((heading) => lines(heading) < 2.9));
  set("--stretch", LEAST_STRETCH);
  if (all("img").length && spare() < 0) largest("--picture", 0.45 * room, 0.9 * room, () => spare() >= 0, "px");
  if (overflows()) largest("--fit", 0.3, 1, () => !overflows());
  if (all(".slr-value").length) largest("--value", 0.6, 1, () => all(".slr-value").every((value) => lines(value) < 1.5) && spare() >= 0);
  if (all(".slr-figure").length) largest("--stretch", LEAST_STRETCH, 1.7, () => spare() >= 0);
  if (spare() > 60) largest("--air", 0, 1, () => spare() >= 50);
  // Content that leaves room sits a little above the middle, not against the heading.
  set("--spare", `${Math.max(0.4 * (spare() - 50), 0)}px`);
}

function lines(node) {
  return node.offsetHeight / parseFloat(getComputedStyle(node).lineHeight);
}

// A long title gets smaller.
function fitCover(cover) {
  cover.style.removeProperty("--fit");
  const words = cover.firstElementChild;
  for (let size = 0.92; size > 0.4 && !isUpright() && words.offsetHeight > 560; size -= 0.08)
    cover.style.setProperty("--fit", size);
}

// Unlike Reveal.getSlides(), with those that are left out of the count.
function allSlides() {
  return [...document.querySelectorAll(".reveal section:is(.slide, .slides > *):not(.stack)")];
}

function fitShown() {
  dispatchEvent(new Event("slr-layout")); // Widgets and tables take the shape for this medium.
  document.querySelectorAll(".reveal section.slide").forEach(fit);
  document.querySelectorAll(".slr-cover").forEach(fitCover);
}

for (const event of ["ready", "slidechanged", "overviewshown"]) Reveal.on(event, fitShown);
addEventListener("load", () => document.fonts.ready.then(fitShown));
// reveal would load each picture on the way to its slide, too late to measure or to print.
for (const image of document.querySelectorAll(".reveal img[data-src]")) {
  image.src = image.dataset.src;
  delete image.dataset.src;
}
