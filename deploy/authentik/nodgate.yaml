# Makes the Nodgate application and the group dashboard-admins, with Authentik's first admin in it.
version: 1
metadata:
  name: Nodgate
entries:
  # Blueprints are applied in no fixed order, so those that this one needs are named first.
  - model: authentik_blueprints.metaapplyblueprint
    attrs: {identifiers: {name: Default - Provider authorization flow (implicit consent)}}
  - model: authentik_blueprints.metaapplyblueprint
    attrs: {identifiers: {name: Default - Provider invalidation flow}}
  - model: authentik_blueprints.metaapplyblueprint
    attrs: {identifiers: {name: System - OAuth2 Provider - Scopes}}

  - model: authentik_core.group
    state: created
    identifiers: {name: dashboard-admins}
    attrs:
      users:
        - !Find [authentik_core.user, [username, akadmin]]

  # A public client, so that the command line can use it too.
  - model: authentik_providers_oauth2.oauth2provider
    id: nodgate-provider
    identifiers: {name: nodgate}
    attrs:
      client_type: public
      client_id: nodgate
      access_token_validity: minutes=5
      grant_types: [authorization_code, refresh_token, "urn:ietf:params:oauth:grant-type:device_code"]
      redirect_uris:
        - matching_mode: strict
          url: !Format ["%s/callback", !Env NODGATE_DASHBOARD_URL]
      signing_key: !Find [authentik_crypto.certificatekeypair, [name, authentik Self-signed Certificate]]
      authorization_flow: !Find [authentik_flows.flow, [slug, default-provider-authorization-implicit-consent]]
      invalidation_flow: !Find [authentik_flows.flow, [slug, default-provider-invalidation-flow]]
      property_mappings:
        - !Find [authentik_providers_oauth2.scopemapping, [scope_name, openid]]
        - !Find [authentik_providers_oauth2.scopemapping, [scope_name, profile]]
        - !Find [authentik_providers_oauth2.scopemapping, [scope_name, offline_access]]

  - model: authentik_core.application
    identifiers: {slug: nodgate}
    attrs:
      name: Nodgate
      provider: !KeyOf nodgate-provider
      meta_launch_url: !Env NODGATE_DASHBOARD_URL
