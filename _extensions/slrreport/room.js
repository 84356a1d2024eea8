// Presenting: the keyboard stays on the slide that shows, and the speaker view works the projector.

function shutHiddenSlides() {
  const showsAll = Reveal.isOverview() || Reveal.isPrintView() || Reveal.isScrollView();
  for (const slide of allSlides()) slide.inert = !showsAll && slide !== Reveal.getCurrentSlide();
  // The browser would take a moment, in which a key would still press a hidden button.
  if (document.activeElement?.closest("[inert]")) document.activeElement.blur();
}

// A figure announces its state with slr-changed and takes one from slr-set. The speaker view's
// frames send theirs to the projector's window, which passes each change on to the other frames.
function mirrorFigures() {
  const figures = [...document.querySelectorAll(".slr-figure")];
  const projector = Reveal.isSpeakerNotes() && parent.opener;
  const [others, latest] = [new Set(projector ? [projector] : []), new Map()];

  function passOn(message, from) {
    latest.set(message.figure, message);
    // A deck opened from a file has no origin to name.
    for (const other of others) if (other !== from) other.postMessage(message, "*");
  }

  addEventListener("slr-changed", ({ target, detail }) =>
    passOn({ slr: "state", figure: figures.indexOf(target), state: detail }));
  addEventListener("message", ({ data, source }) => {
    if (!data?.slr || !(source === projector || source?.parent.opener === window)) return;
    others.add(source);
    if (data.slr === "hello") return latest.forEach((message) => source.postMessage(message, "*"));
    figures[data.figure]?.dispatchEvent(new CustomEvent("slr-set", { detail: data.state }));
    passOn(data, source);
  });
  if (projector) projector.postMessage({ slr: "hello" }, "*");
}

for (const event of ["ready", "slidechanged", "overviewshown", "overviewhidden"]) Reveal.on(event, shutHiddenSlides);
// R opens reveal's scrolling view, and leaving that rebuilds the slides with every figure dead.
Reveal.removeKeyBinding("R".charCodeAt(0));
mirrorFigures();
