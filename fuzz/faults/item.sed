# Breaks item 3: a magic lamp that is drawn stays one.
s/return ruleset.known_objects.oil_lamp;/return drawn;/
