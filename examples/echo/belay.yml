plugins:
  ./echo.js: true
