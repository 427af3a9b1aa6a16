version: v2
lint:
  use:
    - STANDARD
    - COMMENT_ENUM
    - COMMENT_FIELD
    - COMMENT_MESSAGE
    - COMMENT_ONEOF
    - COMMENT_RPC
    - COMMENT_SERVICE
  except:
    - SERVICE_SUFFIX
breaking:
  use:
    - WIRE_JSON
