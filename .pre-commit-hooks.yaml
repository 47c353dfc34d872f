# Levels are known by their content and link to each other, so Levelsmith picks the files itself.
- id: levelsmith
  name: levelsmith check
  description: Report the mistakes in game levels.
  entry: levelsmith check
  language: python
  pass_filenames: false
  always_run: true
- id: levelsmith-fmt
  name: levelsmith fmt
  description: Lay game levels out tidily.
  entry: levelsmith fmt
  language: python
  pass_filenames: false
  always_run: true
