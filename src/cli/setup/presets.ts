/** Providers of OpenAI-compatible endpoints. None comes with a model, since model names last only months. */
export const presets = [
  { provider: "OpenAI", address: "https://api.openai.com/v1" },
  { provider: "DeepSeek", address: "https://api.deepseek.com" },
  { provider: "qwen", address: "https://dashscope.aliyuncs.com/compatible-mode/v1" },
  { provider: "qwen-abroad", address: "https://dashscope-intl.aliyuncs.com/compatible-mode/v1" },
  { provider: "kimi", address: "https://api.moonshot.cn/v1" },
  { provider: "kimi-abroad", address: "https://api.moonshot.ai/v1" },
  { provider: "glm", address: "https://open.bigmodel.cn/api/paas/v4" },
  { provider: "glm-abroad", address: "https://api.z.ai/api/paas/v4" },
  { provider: "OpenRouter", address: "https://openrouter.ai/api/v1" },
  { provider: "Gemini", address: "https://generativelanguage.googleapis.com/v1beta/openai" },
  { provider: "Anthropic", address: "https://api.anthropic.com/v1" },
  { provider: "Ollama", address: "http://localhost:11434/v1", isLocal: true },
  { provider: "llama.cpp", address: "http://localhost:8080/v1", isLocal: true },
  { provider: "LM Studio", address: "http://localhost:1234/v1", isLocal: true },
];
