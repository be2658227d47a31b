category:
  weight:
    hw: 30
    lab: 20
    quiz: 15
    exam: 35
  drop_low:
    hw: 2
    lab: 1
    quiz: 2
