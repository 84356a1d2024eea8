title: slrreport
version: 0.2.0
quarto-required: ">=1.9.0"
contributes:
  # In any project, as slrreport-revealjs, slrreport-typst and so on.
  formats:
    common:
      slr-branded: true
      lang: en
      execute:
        echo: false
        warning: false
      fig-width: 10
      fig-height: 5
      filters:
        - at: pre-ast
          path: start.lua
        - at: post-quarto
          path: figures.lua
        - at: post-render
          path: formulas.lua
        - at: post-quarto
          path: layout.lua
    revealjs: &revealjs
      theme: slides.scss
      template-partials: [title-slide.html, title-words.html]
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
      # phone.js has its own layout and swipes. Quarto passes scroll-view on only if a view is named.
      view: default
      scroll-view: {activation-width: 0}
      touch: false
      menu: false
      code-line-numbers: false
      code-copy: false
      citations-hover: false
      footnotes-hover: false
      syntax-highlighting: a11y-light
      pdf-max-pages-per-slide: 1
    html: &html
      theme: none
      minimal: true
      css: page.css
      template-partials: [title-block.html, title-words.html]
      embed-resources: true
      html-math-method: plain
      syntax-highlighting: a11y-light
      format-links: false
    typst: &typst
      papersize: a4
      margin: {x: 2.2cm, top: 2cm, bottom: 2.4cm}
      fontsize: 10.5pt
      font-paths: [/.quarto/slrreport] # look.lua fills it.
      template-partials: [typst-show.typ]
    pptx: &pptx
      reference-doc: reference.pptx
    docx: &docx
      reference-doc: reference.docx
  # With `type: slrreport` in _quarto.yml, the same are the settings of Quarto's own formats.
  project:
    project:
      type: default
      brand: false # look.lua applies it. Quarto would fetch fonts.
    # As under common. Quarto reads no merge key.
    slr-branded: true
    lang: en
    execute:
      echo: false
      warning: false
    fig-width: 10
    fig-height: 5
    filters:
      - at: pre-ast
        path: start.lua
      - at: post-quarto
        path: figures.lua
      - at: post-render
        path: formulas.lua
      - at: post-quarto
        path: layout.lua
    format: {revealjs: *revealjs, html: *html, typst: *typst, pptx: *pptx, docx: *docx}
