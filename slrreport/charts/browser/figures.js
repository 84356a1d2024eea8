// Draws each plotly figure when it first has a size, and again when that changes.
// plotly.js is in the page, gzipped, and is unpacked only once the page can be used.

addEventListener("load", () => {
  const modeBarButtonsToRemove = ["select2d", "lasso2d", "zoomIn2d", "zoomOut2d", "autoScale2d"];
  const CONFIG = { displaylogo: false, showSendToCloud: false, modeBarButtonsToRemove };
  let loading;

  async function unpackPlotly() {
    const text = atob(document.querySelector("link[rel=slr-plotly]").getAttribute("href").split(",")[1]);
    const bytes = new Uint8Array(text.length);
    for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
    const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
    const script = document.createElement("script");
    script.textContent = await new Response(stream).text();
    document.head.append(script);
    await Promise.all([...document.fonts].map((font) => font.load())); // plotly measures its text.
  }

  async function draw(node, figure) {
    await (loading ??= unpackPlotly());
    // Unlike the box on screen, offsetWidth ignores the scale of the slide.
    const size = { width: node.offsetWidth, height: node.offsetHeight };
    if (!size.width || !size.height) return;
    const font = { size: parseFloat(getComputedStyle(node).fontSize) * textShare(node), ...figure.layout.font };
    const layout = { ...(node.layout ?? figure.layout), ...size, font };
    await Plotly.react(node, { ...figure, layout, config: CONFIG });
  }

  const textShare = (node) => getComputedStyle(node).getPropertyValue("--figure-text") || 1;

  for (const node of document.querySelectorAll(".slr-figure.plotly-graph-div")) {
    const figure = { layout: {}, ...JSON.parse(node.querySelector("script").textContent) };
    node.dataset.preventSwipe = "";
    new ResizeObserver(() => node.offsetWidth && draw(node, figure)).observe(node);
  }
});
