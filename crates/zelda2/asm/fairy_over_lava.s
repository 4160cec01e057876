; A fairy passes a gap of one row over lava.
;
; Lava kills as soon as the point under Link's feet is in it. A fairy must fly that low to fit into such a gap.

.include "game.inc"

SAFE_DEPTH = 7                  ; a fairy that rests on a floor is 6 pixels inside it

; A is the tile under Link's feet. The next instruction kills him if the zero flag is set.
patch 7, $E09F, 3
    jsr is_in_lava              ; was: cmp lava_tile
endpatch

patch 7, $FEBB, 21
is_in_lava:
    ldy is_fairy
    beq @compare
    lda link_y
    and #$0F                    ; how far his feet are inside the tile
    tay
    lda touched_tile
    cpy #SAFE_DEPTH
    bcc @done
@compare:
    cmp lava_tile
@done:
    rts
endpatch
