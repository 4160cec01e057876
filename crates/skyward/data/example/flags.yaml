# What scripts and code use, which no stage file shows.
# Try: roomwright flags Stage --known flags.yaml --patches patches.yaml
version: 1
story:
  300: The visitor has arrived
  1100-1199: {name: Kept for the mod's own code, reserved: true}
scene:
  Meadow:
    8: The lever was pulled
    "0x2 01": reserved
items:
  4: Red rupee
  48: Gratitude crystal
