project:
  output-dir: _site
  render: ["*.qmd"]
  resources: ["*/*.svg"]

lang: en-GB
studies:
  - {page: auction, text: Auction bridge}
  - {page: equilibrium, text: Equilibrium bidding}
  - {page: odds, text: Contract odds}
  - {page: one-card, text: One card}
  - {page: methods, text: Methods}
  - {page: data, text: Data}

format:
  html:
    # No Bootstrap and no scripts of Quarto's: its modules cannot load from file://.
    minimal: true
    template: template.html
    css: site.css
    html-table-processing: none
    toc: true
    toc-depth: 2
    html-math-method: mathml
