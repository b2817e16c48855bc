# docs/hosting.md has the steps. Compose reads CAGESIDE_TOKEN from a file named .env beside this one.
name: cageside

services:
  cageside:
    build: .
    environment:
      CAGESIDE_TOKEN: ${CAGESIDE_TOKEN:?Put CAGESIDE_TOKEN=... in .env}
    volumes:
      - data:/data
    init: true
    restart: unless-stopped
    mem_limit: 512m

volumes:
  data:
    name: cageside
