# quarto render --profile student: no answers and no speaker notes, in a folder of its own.
project:
  output-dir: _student
