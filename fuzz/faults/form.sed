# Breaks hero 7: a form that the prompt refused five times is taken.
s/[^ (]*\.Is(Trait::kNoPolymorph) || //
