[M2] (lifeplane)
#R B36/S23
#G 5000000000
#N Glider
#O Richard K. Guy
#C It moves at 45°!
$$$..*$...*$.***$
4 0 0 0 1
5 0 2 0 0
6 0 0 3 0
