# The manual as a searchable site: `pip install ".[docs]"`, and then `mkdocs serve`.
site_name: Regret Arena
site_description: See, play and teach online learning.
site_dir: build/manual
exclude_docs: |
  *.py
  __pycache__/
hooks:
  - docs/mkdocs_hooks.py # The navigation comes from docs/README.md.

theme:
  name: material
  font: false # The site then asks nothing of any other host.
  features: [content.code.copy, navigation.footer, navigation.tabs, search.highlight]
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
extra_css: [mkdocs.css]

markdown_extensions:
  - pymdownx.highlight
  - pymdownx.superfences
  - toc:
      permalink: true
      toc_depth: 3
      # Headings get the anchors that a git host gives them.
      slugify: !!python/object/apply:pymdownx.slugs.slugify { kwds: { case: lower } }

validation:
  omitted_files: warn
  unrecognized_links: warn
  anchors: warn
