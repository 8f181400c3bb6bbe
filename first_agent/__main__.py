from first_agent.cli import main

raise SystemExit(main())
