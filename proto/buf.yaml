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
  except:
    # The release had no options. Drop these once its image has them.
    - FILE_SAME_GO_PACKAGE
    - FILE_SAME_JAVA_MULTIPLE_FILES
    - FILE_SAME_JAVA_OUTER_CLASSNAME
    - FILE_SAME_JAVA_PACKAGE
