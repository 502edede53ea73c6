# For agents that serve an airline's or a shop's customers.
# Reading is free, changes are rationed, and large sums wait for a person.
name: customer-support
agents: ["support-*"]
default: approve
expiry: 15m
vars:
  large_booking: 1000
  small_certificate: 100

tools:
  "get_*": auto
  "find_*": auto
  "list_*": auto
  "search_*": auto
  calculate: auto
  think: auto
  transfer_to_human_agents: auto

  "modify_*": &a-few-changes
    tier: budgeted
    budget: {calls: 4, per: run}
  "update_*": *a-few-changes
  "exchange_*": *a-few-changes
  "return_*": *a-few-changes

  "cancel_*":
    tier: budgeted
    budget: {calls: 2, per: run}

  book_reservation:
    tier: budgeted
    redact: [params.passengers.dob]
    budget: {sum: params.payment_methods.amount, limit: 2000, per: run}
    rules:
      - name: large-booking
        when: params.payment_methods.exists(payment, payment.amount >= vars.large_booking)
        tier: approve

  send_certificate:
    tier: budgeted
    budget: {sum: params.amount, limit: 500, per: agent, window: 24h}
    rules:
      - {name: large-certificate, when: "params.amount > vars.small_certificate", tier: approve}

tests:
  - {tool: get_order_details, params: {order_id: "#1"}, expect: auto}
  - {tool: cancel_reservation, params: {reservation_id: R1}, expect: budgeted}
  - {tool: book_reservation, params: {payment_methods: [{amount: 250}, {amount: 5}]}, expect: budgeted}
  - {tool: book_reservation, params: {payment_methods: [{amount: 1200}]}, expect: approve, rule: large-booking}
  - {tool: send_certificate, params: {amount: 150}, expect: approve, rule: large-certificate}
