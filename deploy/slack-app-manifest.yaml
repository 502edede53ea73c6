# Create the app from this at api.slack.com/apps. See docs/notifications.md.
display_information:
  name: Nodgate
  description: Asks a person before an agent's risky call runs.
features:
  bot_user:
    display_name: Nodgate
    always_online: false
oauth_config:
  scopes:
    bot:
      - chat:write
settings:
  interactivity:
    is_enabled: true
    # Without Socket Mode, Slack posts clicks here:
    # request_url: https://your-notify-service/slack/interactions
  socket_mode_enabled: true
  org_deploy_enabled: false
  token_rotation_enabled: false
