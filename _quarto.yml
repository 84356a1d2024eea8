project:
  type: slrreport
  output-dir: _site
  render: [index.qmd, slides/*.qmd, notebooks/*.qmd]
  pre-render: tools/notebook_pages.py before
  post-render:
    - tools/notebook_pages.py after
    - tools/site_examples.py
    - _extensions/slrreport/mend_office.py
