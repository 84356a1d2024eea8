// Phones: held upright, a slide is as large as the screen and reflows. A swipe turns it.

const UPRIGHT = matchMedia("(max-width: 700px) and (orientation: portrait)");
const SCREEN_SIZED = { width: "100%", height: "100%", margin: 0, controls: true, controlsLayout: "bottom-right" };
const AS_WRITTEN = Object.fromEntries(Object.keys(SCREEN_SIZED).map((key) => [key, Reveal.getConfig()[key]]));
const SWIPE_PIXELS = 50;

function isUpright() {
  return document.documentElement.classList.contains("slr-upright");
}

function followScreen() {
  const hasOwnLayout = Reveal.isPrintView() || Reveal.isScrollView() || Reveal.isSpeakerNotes() || isPrinting();
  const wanted = UPRIGHT.matches && !hasOwnLayout;
  if (wanted === isUpright()) return;
  document.documentElement.classList.toggle("slr-upright", wanted);
  Reveal.configure(wanted ? SCREEN_SIZED : AS_WRITTEN);
  fitShown();
}

function scrollsSideways(node) {
  if (!node || node.matches("section")) return false;
  const scrolls = node.scrollWidth > node.clientWidth + 1 && /auto|scroll/.test(getComputedStyle(node).overflowX);
  return scrolls || scrollsSideways(node.parentElement);
}

// reveal's own swipes take a pinch for one, and miss those on anything that could scroll.
function turnOnSwipe() {
  let start;
  addEventListener("touchstart", ({ touches, target }) => {
    const isTaken = target.closest("[data-prevent-swipe], input, video") || scrollsSideways(target);
    // On a magnified slide, one finger moves the view.
    start = touches.length === 1 && visualViewport.scale < 1.05 && !isTaken ? touches[0] : null;
  }, { capture: true });
  addEventListener("touchend", ({ changedTouches: [end] }) => {
    if (!start || Reveal.isPrintView() || Reveal.isScrollView()) return;
    const [across, down] = [end.clientX - start.clientX, end.clientY - start.clientY];
    if (Math.abs(across) < Math.max(SWIPE_PIXELS, 1.5 * Math.abs(down))) return;
    if (across < 0) Reveal.next();
    else Reveal.prev();
  }, { capture: true });
}

UPRIGHT.addEventListener("change", followScreen);
Reveal.on("fragmentshown", ({ fragment }) => isUpright() && fragment.scrollIntoView({ block: "nearest" }));
turnOnSwipe();
// Quarto's template forbids zooming, which people on phones and with poor sight need.
document.querySelector("meta[name=viewport]").content = "width=device-width, initial-scale=1";
followScreen();
