; Palaces stay open.
;
; A palace turns to stone once its item is taken and its crystal is placed. If it has rooms behind its boss, they would
; be lost.

.include "game.inc"

; The overworld is being loaded.
patch 7, $E01E, 3
    nop                         ; was: a call that replaces each finished palace by a mountain
    nop
    nop
endpatch
