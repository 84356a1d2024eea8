# Settings for every format. Paths start at the folder that holds _quarto.yml.
lang: en
execute:
  echo: false
  warning: false
fig-width: 10
fig-height: 5
filters:
  - at: post-quarto
    path: _theme/figures.lua
  - at: post-render
    path: _theme/formulas.lua
  - at: post-quarto
    path: _theme/layout.lua
format:
  revealjs:
    theme: _theme/slides.scss
    embed-resources: true
    html-math-method: plain
    width: 1280
    height: 720
    margin: 0.08
    min-scale: 0.1
    max-scale: 4
    auto-stretch: false
    center-title-slide: true
    slide-number: c/t
    hash-type: number
    menu: false
    code-line-numbers: false
    code-copy: false
    citations-hover: false
    footnotes-hover: false
    syntax-highlighting: a11y-light
    pdf-max-pages-per-slide: 1
  html:
    theme: none
    minimal: true
    css: _theme/page.css
    embed-resources: true
    html-math-method: plain
    syntax-highlighting: a11y-light
    format-links: false
  typst:
    papersize: a4
    margin: {x: 1.8cm, y: 2cm}
    fontsize: 11pt
    template-partials: [_theme/typst-show.typ]
  pptx:
    reference-doc: _theme/reference.pptx
  docx:
    reference-doc: _theme/reference.docx
