# Breaks hero 19: magic resistance doesn't soften an artifact's blast.
s/? rules.resisted_blast_dice/? rules.blast_dice/
