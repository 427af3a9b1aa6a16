# Breaks hero 3: a new self lives on with 0 hit points.
s/natural.hp > 0 &&/natural.hp >= 0 \&\&/
