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
    # Generated code is imported by file, so a message may not move either.
    - FILE
