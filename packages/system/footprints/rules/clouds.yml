title: Clouds
rules:
  aws:
    programs: [aws, awslocal]
    valueFlags: [--profile, --region, --output, --endpoint-url, --query]
    copies: [s3 cp|sync]
    reads: ["* describe-*|get-*|list-*", s3 ls|presign, logs tail|start-query|filter-log-events, "* help", "* * help"]
    otherwise: verbs
    dryRun: [--dry-run, --dryrun]
    examples:
      ask:
        [aws logs delete-log-group --log-group-name api, aws s3 sync . s3://site --delete, aws --profile p s3 rb s3://x]
      allow: [aws logs tail api, aws s3 cp s3://x/a.json a.json, aws s3 rm s3://x/a --dryrun, aws dynamodb scan]
