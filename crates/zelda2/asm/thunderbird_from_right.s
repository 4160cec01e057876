; Thunderbird can be met from the right.
;
; The fight is on page 1, and the game locks the screen as soon as page 0 is out of view. A player who comes from the
; right would be locked in on page 2, away from the key that ends the fight.

.include "game.inc"

ARENA_PAGE = 1
; The screen never scrolls by this many pixels in one frame, so it cannot skip the place.
MARGIN = 4

; Thunderbird waits. The next instruction starts the fight if A is not 0.
patch 5, $A35E, 3
    jsr is_arena_in_view        ; was: lda scroll_page
endpatch

patch 5, $A57F, 32
is_arena_in_view:
    lda scroll_x
    cmp #MARGIN
    bcs @no
    lda scroll_page
    cmp #ARENA_PAGE
    bne @no
    lda #1
    rts
@no:
    lda #0
    rts
endpatch
