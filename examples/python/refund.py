"""Usage: python3 refund.py AMOUNT (whole dollars), with NODGATE_URL and NODGATE_TOKEN set"""

import os
import sys

from nodgate import Gate, NotRun

if len(sys.argv) != 2 or not sys.argv[1].isdecimal() or not os.environ.get("NODGATE_URL"):
    print(__doc__, file=sys.stderr)
    sys.exit(2)

gate = Gate(os.environ.get("NODGATE_AGENT", "support-7"), run="ticket-4411")


@gate.tool
def refund(amount_usd):
    print(f"Refunded ${amount_usd}")


try:
    refund(int(sys.argv[1]))
except NotRun as refusal:
    sys.exit(f"Not run. {refusal}")
