hilbert { ; Hilbert's curve
  Angle 4
  Axiom X
  X=+YF-XFX-FY+
  Y=-XF+YFY+FX-
}

dragon { ; Heighway's dragon
  Angle 4
  Axiom FX
  X=X+YF+
  Y=-FX-Y
}

levy { ; Lévy's C curve
  Angle 8
  Axiom F
  F=+F--F+
}

gosper { ; Gosper's flowsnake
  Angle 6
  Axiom XF
  X=X+YF++YF-FX--FXFX-YF+
  Y=-FX+YFYF++YF+FX--FX-Y
}

plant { ; A branching weed
  Angle 14
  Axiom C2+++X
  X=F+[[X]-X]-F[-FX]+X
  F=FF
}
