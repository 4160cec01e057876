; More space for layouts.
;
; The game reads a layout from the bank of its palace, which is nearly full. With this change, a layout pointer whose
; top bit is clear means "this address plus $8000, in another bank". Such a layout is copied to RAM, and read there.

.include "game.inc"

; The room loader has just fetched the layout pointer.
patch 7, $C53A, 3
    jsr fetch_layout            ; was: lda encounter_size
endpatch

patch 7, $D39A, 48
fetch_layout:
    lda layout_pointer + 1
    bmi @done
    ora #$80
    sta layout_pointer + 1

    ; The sound interrupt switches banks too, so it must stay off until the palace's bank is back.
    lda #$30
    sta PPU_CONTROL
    ldx world_bank
    lda far_banks - 4, x
    jsr map_bank
    jsr copy_layout
    jsr map_world_bank
    lda ppu_control_copy
    sta PPU_CONTROL
@done:
    lda encounter_size
    rts

far_banks:
    .byte 6                     ; for palaces 1 to 6
    .byte 2                     ; for the Great Palace
endpatch

patch 7, $FEAA, 17
; Copies 256 bytes, which is more than any layout has, and points at the copy.
copy_layout:
    ldy #0
@next:
    lda (layout_pointer), y
    sta layout_copy, y
    iny
    bne @next
    sty layout_pointer
    lda #>layout_copy
    sta layout_pointer + 1
    rts
endpatch
