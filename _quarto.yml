project:
  type: slrreport
  output-dir: _site
  # Without the first slash, Quarto looks for them in every folder, and walks all of .venv.
  render: [/index.qmd, /slides/*.qmd, /notebooks/*.qmd]
  post-render:
    - tools/finish_site.py
    - _extensions/slrreport/mend_office.py
