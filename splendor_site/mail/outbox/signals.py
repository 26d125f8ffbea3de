from django.dispatch import Signal

# Sent when mail keeps failing. With `needs_probe`, only other mail can show whose fault that is.
mail_stuck = Signal()
