"""What the rest of the site may react to, so that this app need not import it."""

from django.dispatch import Signal

# Sent with `guest` and `account`, inside the transaction that ends the guest's access.
# `account` takes over what the guest had. After a device link it may itself be a guest.
guest_merged = Signal()

# Sent with `request` and `user`, once every browser but that one has lost its session as them.
signed_out_elsewhere = Signal()
