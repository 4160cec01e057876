; For trying one room: a game starts inside a palace, and with what the room needs.
;
; Roomwright writes a list of RAM changes behind this code. Each has three bytes: the address, high byte first, and the
; value. A zero ends the list.

.include "game.inc"

ram_changes = $AA80
target = $00

; This was the `rts` of the routine that sets a game's start to North Castle. Free space follows it.
patch 0, $AA3F, ram_changes - $AA3F
    ldx #0
    ldy #0
next_change:
    lda ram_changes, x
    beq done
    sta target + 1
    lda ram_changes + 1, x
    sta target
    lda ram_changes + 2, x
    sta (target), y
    inx
    inx
    inx
    bne next_change
done:
    rts
endpatch
