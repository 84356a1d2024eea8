// Draws each plotly figure when it first has a size, and again when that changes.
// plotly.js is in the page, gzipped, and is unpacked only once the page can be used.

addEventListener("DOMContentLoaded", () => {
  const modeBarButtonsToRemove = ["select2d", "lasso2d", "zoomIn2d", "zoomOut2d", "autoScale2d"];
  const CONFIG = { displaylogo: false, showSendToCloud: false, modeBarButtonsToRemove };
  const NARROW_PIXELS = 420;
  const [PANELS_PIXELS, PANEL_HEIGHT] = [560, 135]; // Below that width, panels stand two abreast.
  const ruler = document.createElement("canvas").getContext("2d");

  async function unpackPlotly() {
    await new Promise((resolve) => setTimeout(resolve, 20)); // The first slide shows first.
    const text = atob(document.querySelector("link[rel=slr-plotly]").getAttribute("href").split(",")[1]);
    const bytes = new Uint8Array(text.length);
    for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
    const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
    const script = document.createElement("script");
    script.textContent = await new Response(stream).text();
    await Promise.allSettled([...document.fonts].map((font) => font.load())); // plotly measures its text.
    document.head.append(script);
  }

  // A browser may print as soon as the page has loaded. An unfinished frame makes that wait.
  function holdLoad(until) {
    const frame = document.body.appendChild(Object.assign(document.createElement("iframe"), { hidden: true }));
    frame.contentDocument.open();
    until.finally(() => (frame.contentDocument.close(), frame.remove()));
  }

  function widthOf(text, font) {
    ruler.font = font;
    return ruler.measureText(text.replace(/<.*?>/g, "").replace(/&#?\w+;/g, "x")).width;
  }

  function wrapped(text, pixels, font) {
    const fits = (words) => widthOf(words, font) <= pixels;
    if (text.split("<br>").every(fits)) return text;
    const lines = [];
    for (const word of text.split(/<br>| (?![^<]*>)/))
      lines.push(lines.length && fits(`${lines.at(-1)} ${word}`) ? `${lines.pop()} ${word}` : word);
    return lines.join("<br>");
  }

  // Python breaks titles and captions for the size that it was given. A phone or a column has less.
  function breakLongText(layout) {
    const { size, family = layout.template?.layout?.font?.family ?? "sans-serif" } = layout.font;
    const font = (times) => `${times * size}px ${family}`; // plotly enlarges titles by these factors.
    const { width, height, xaxis, yaxis } = layout;
    if (width < 12 * size) return; // A word to a line would leave no room for the plot.
    const endLabels = Math.max(0, ...(layout.yaxis2?.ticktext ?? []).map((text) => widthOf(text, font(1))));
    const across = layout.meta?.panels ? width : Math.max(width - endLabels, width / 3);
    for (const [owner, room, times] of [[layout, width, 1.4], [xaxis, across, 1.2], [yaxis, height, 1.2]])
      if (owner?.title?.text) owner.title.text = wrapped(owner.title.text, 0.88 * room, font(times));
    const captions = (layout.annotations ?? []).filter((note) => note.text && note.yref === "paper" && note.y === 1);
    for (const caption of captions) caption.text = wrapped(caption.text, width - 5 * size, font(1));
    const lines = [layout.title ?? [], captions].flat().map(({ text }) => text?.split("<br>").length ?? 0);
    const top = size * ((layout.title?.text ? 2.2 : 1.3) * Math.max(0, ...lines) + 0.7);
    if (lines.some((count) => count > 1))
      layout.margin = { ...layout.margin, t: Math.max(Math.min(top, 0.4 * height), layout.margin?.t ?? 0) };
  }

  function standTwoAbreast(layout) {
    const count = layout.meta.panels;
    const rows = Math.ceil(count / 2);
    const axes = (i) => ["x", "y"].map((name) => layout[`${name}axis${i ? i + 1 : ""}`]);
    const title = [...Array(count).keys()].map((i) => axes(i)[0].title).find((each) => each?.text);
    const names = layout.annotations.filter((note) => note.xref !== "paper");
    for (let i = 0; i < count; i++) {
      const [[x, y], row, column] = [axes(i), Math.floor(i / 2), i % 2];
      x.domain = column ? [0.53, 1] : [0, 0.47];
      y.domain = [(rows - row - 1) / (rows - 0.24), (rows - row - 0.24) / (rows - 0.24)];
      x.showticklabels = i + 2 >= count;
      x.title = row === rows - 1 && !column ? title : {};
      y.showticklabels = !column;
      // By whole characters, which may be entities.
      const letters = names[i].text.replace(/<.*?>/g, "").match(/&#?\w+;|./gu) ?? [];
      const isLong = () => widthOf(letters.join(""), `bold ${layout.font.size}px sans-serif`) > 0.42 * layout.width;
      while (letters.length > 2 && isLong()) letters.splice(-2, 2, "…");
      names[i].text = `<b>${letters.join("")}</b>`;
    }
  }

  // What a viewer can change: the zoom, and the traces that the legend has hidden.
  function viewOf(node) {
    const axes = Object.entries(node.layout).filter(([name]) => /^[xy]axis\d*$/.test(name));
    return {
      axes: axes.map(([name, { range, autorange }]) => [name, { range, autorange }]),
      visible: node.data.map((trace) => trace.visible ?? true),
    };
  }

  function mount(node) {
    const source = node.querySelector("script").textContent;
    const panels = source.includes('"panels"') && JSON.parse(source).layout?.meta?.panels;
    let drawnFor, view;

    function draw() {
      const isStacked = panels && innerWidth < PANELS_PIXELS && node.offsetWidth < PANELS_PIXELS;
      if (panels) node.style.height = isStacked ? `${(Math.ceil(panels / 2) + 0.7) * PANEL_HEIGHT}px` : "";
      // Unlike the box on screen, offsetWidth ignores the scale of the slide.
      const size = { width: node.offsetWidth, height: node.offsetHeight };
      if (!window.Plotly || !size.width || !size.height) return;
      const style = getComputedStyle(node);
      const fontSize = parseFloat(style.fontSize) * (style.getPropertyValue("--figure-text") || 1);
      const [isFirst, wanted] = [!drawnFor, JSON.stringify([size, fontSize])];
      if (drawnFor === wanted) return;
      drawnFor = wanted;
      const figure = { data: [], layout: {}, ...JSON.parse(source) };
      const layout = { ...figure.layout, ...size, font: { size: fontSize, ...figure.layout.font } };
      // A small chart of ours names the size of its text on a slide. A page or a phone has less.
      if (layout.meta?.size) layout.font.size = Math.min(layout.font.size, fontSize);
      if (isStacked) standTwoAbreast(layout);
      breakLongText(layout);
      if (size.width < NARROW_PIXELS)
        for (const { marker } of figure.data) if (typeof marker?.size === "number") marker.size *= 0.7;
      const drawn = Plotly.react(node, { ...figure, layout, config: CONFIG });
      if (view) showView();
      if (isFirst) drawn.then(announceViews);
    }

    function showView() {
      const changes = view.axes.map(([name, { range, autorange }]) =>
        autorange || !range ? [`${name}.autorange`, true] : [`${name}.range`, [...range]]);
      Plotly.update(node, { visible: view.visible }, Object.fromEntries(changes));
    }

    function announceViews() {
      for (const event of ["plotly_relayout", "plotly_restyle"])
        node.on(event, () => {
          view = structuredClone(viewOf(node));
          node.dispatchEvent(new CustomEvent("slr-changed", { bubbles: true, detail: view }));
        });
    }

    node.addEventListener("slr-set", ({ detail }) => {
      view = detail;
      if (drawnFor) showView();
    });
    // plotly would take every swipe and pinch for a zoom box. A tap still reaches it, as a mouse.
    node.addEventListener("touchstart", (event) => event.stopPropagation(), { capture: true, passive: true });
    new ResizeObserver(draw).observe(node);
    return draw;
  }

  const draws = [...document.querySelectorAll(".slr-figure.plotly-graph-div")].map(mount);
  const drawShown = () => draws.forEach((draw) => draw());
  addEventListener("slr-draw", drawShown);
  holdLoad(unpackPlotly().then(drawShown));
});
