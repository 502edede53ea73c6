"""Usage: python3 refund.py AMOUNT"""

import os
import sys

from nodgate import Gate, NotRun

gate = Gate(os.environ.get("NODGATE_AGENT", "support-7"), run="ticket-4411")


@gate.tool
def refund(amount_usd):
    print(f"Refunded ${amount_usd}")


try:
    refund(int(sys.argv[1]))
except NotRun as refusal:
    sys.exit(f"Not run. {refusal}")
