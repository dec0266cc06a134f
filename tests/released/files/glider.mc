[M2] (ca)
#R B36/S23
#G 4
#N Glider
#O Richard Guy, 1969
#C The smallest spaceship: c/4 diagonal.
..*$...*$.***$
4 0 0 0 1
