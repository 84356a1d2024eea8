project:
  type: slrreport
  output-dir: _site
  # Without the first slash, Quarto looks for them in every folder, and walks all of .venv.
  render: [/index.qmd, /slides/*.qmd, /notebooks/*.qmd]
  pre-render: tools/notebook_pages.py before
  post-render:
    - tools/notebook_pages.py after
    - tools/site_examples.py
    - _extensions/slrreport/mend_office.py
