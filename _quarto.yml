project:
  output-dir: _site
  render: [index.qmd, slides/*.qmd, notebooks/*.qmd]
  resources: [notebooks/*.ipynb, notebooks/*.csv]
  pre-render: tools/notebook_pages.py
  post-render: tools/site_examples.py
metadata-files: [slrreport/quarto/theme/formats.yml]
