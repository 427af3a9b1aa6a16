# Breaks hero 5: a form can last one turn too long.
s/Between(500, 999)/Between(500, 1000)/
